<!-- Leans on defaults wherever it can, since they are part of the format. -->
<scene version="1">
  <include file="library.xml"/>
  <model id="tube" file="../tube.ms3d" scale="0.5" forward="-z">
    <clip id="part" from="2f" to="14f"/>
  </model>
  <model id="arm" file="../models/arm.dae">
    <clip id="slide" file="../models/arm.x"><map bone="lower" source="lower"/></clip>
  </model>
  <actor id="ada" model="mannequin">
    <path>
      <AP p0="0 0 0"/>
      <AP id="bend" p0="2 0 1"/>
      <AP id="table" p0="4 0 0" hold="2" heading="90"/>
      <AP p0="4 0 -2"/>
    </path>
    <gait clips="idle walk run"/>
    <play clip="wave" start="ada.bend"/>
    <look target="cup" bone="head"/>
    <reach target="cup" bone="hand_l" start="grab" end="grab+6f"/>
    <force time="ada.table.leave" bone="chest" vector="3 0 0"/>
    <joint bone="spine" stiffness="0.2" min="-20 -20 -20" max="20 20 20"/>
  </actor>
  <actor id="cup" model="vessel" position="4.4 1 -0.2" scale="0.2">
    <key time="0" shape="0"/>
    <key time="grab" shape="1"/>
    <attach to="ada:hand_l" start="grab"/>
  </actor>
  <actor id="worm" model="tube">
    <path solver="strict">
      <AP p0="0 0 5" v0="1 0 0"/>
      <AP p0="4 0 5" speed="3"/>
    </path>
    <play clip="part" loop="pingpong"/>
  </actor>
  <actor id="crane" model="arm" position="-3 0 0">
    <play clip="slide" start="1"/>
    <key time="0" ease="smooth" euler="0 0 0"/>
    <key time="ada.table" ease="bezier" euler="0 400 0" euler-out="0 -90 0"/>
    <key time="8" euler="0 0 0"/>
    <tentacle id="rope" base="10" tip="20" offset="-90" count="3" parent="lower">
      <key time="0" ease="step" tip="20"/>
      <key time="3" tip="40"/>
    </tentacle>
  </actor>
  <cue id="grab" time="ada.table+1"/>
</scene>
