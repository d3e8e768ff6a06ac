<!-- A shove, a punch each way, a kick and a knock-down. Move her mark, and every blow still lands. -->
<scene version="1" fps="24">
  <environment azimuth="35" elevation="32" sky="#d9cfc4" ground="#8f8a80" grid="false"/>
  <wall id="yard" points="-7 0 3; -7 0 -3; 7 0 -3; 7 0 3" height="5" color="#d8cfbd"/>
  <actor id="crate" model="box" position="-2.9 0.35 -2.4" euler="0 12 0" scale="0.7" color="#a9825a"/>
  <actor id="case" model="box" position="-2.15 0.25 -2.3" euler="0 -20 0" scale="0.5" color="#8a6a4d"/>

  <!-- Each blow names the step of the other's path that it follows. -->
  <actor id="kit" model="woman" height="1.72" hair="ponytail" color="#3d6fc8" expression="angry">
    <path>
      <AP id="stands" p0="-0.8 0 0" heading="90"/>
      <strike id="jab" target="rex.shove" hand="left" pace="1.5"/>
      <strike id="kick" target="rex.swing" move="kick" pace="1.3"/>
      <strike id="finish" target="rex.swing" power="1.8" pace="1.3" hold="2.5"/>
    </path>
  </actor>
  <actor id="rex" model="man" build="0.8" hair="none" color="#c8553d" legs-color="#4a4038" expression="angry">
    <path>
      <AP p0="2.4 0 0"/>
      <strike id="shove" target="kit.stands" move="shove" pace="1.3"/>
      <strike id="swing" target="kit.jab" pace="1.3"/>
    </path>
    <ragdoll/>
  </actor>

  <camera id="wide" position="0.5 1.2 5.2" euler="-3.5 0 0" lens="35" shake="0.3"/>
  <camera id="close" position="0.9 1.45 2.6" euler="-3 26 0" lens="40" shake="0.6" seed="1"/>
  <camera id="low" position="-0.9 0.55 3.6" euler="5 -17 0" lens="30" shake="0.4" seed="2"/>
  <shot camera="wide" start="0" name="The shove"/>
  <shot camera="close" start="kit.jab" name="Blow for blow"/>
  <shot camera="low" start="kit.kick" name="The knock-down"/>
</scene>
