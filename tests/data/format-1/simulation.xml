<!-- Sampled only early in each fall and flight, before rounding can grow into a different outcome. -->
<scene version="1">
  <environment toon="true"/>
  <audio file="beep.wav" start="12f"/>
  <actor id="ada" model="mannequin">
    <path>
      <AP p0="0 0 0"/>
      <AP id="there" p0="4 0 0"/>
    </path>
    <collider shape="box"/>
  </actor>
  <actor id="faller" model="mannequin" position="0 5 -6">
    <ragdoll time="1.5"/>
  </actor>
  <crowd id="band" count="2" columns="2" seed="3">
    <path>
      <AP p0="-10 0 0"/>
      <AP p0="-10 0 8"/>
    </path>
  </crowd>
  <projectile id="stone" from="10 1 0" time="0.5" target="14 1 0" hit="2.5"/>
  <projectile id="dart" shape="trident" from="10 2 5" velocity="0 12 6"/>
  <camera id="wide" position="8 2 12">
    <look target="ada"/>
  </camera>
  <camera id="close" position="4 1.5 3" lens="85">
    <key time="0" euler="0 0 0"/>
    <key time="ada.there" euler="-10 20 0"/>
  </camera>
  <shot camera="wide"/>
  <shot camera="close" start="1.5"/>
</scene>
