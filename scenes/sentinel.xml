<!-- A flying sentinel with eight tentacles, one of which reaches along a spline. -->
<scene version="1" fps="24">
  <curve id="outline" points="0 -0.5 0; 0.2 -0.5 0; 0.4 -0.4 0; 0.45 -0.1 0; 0.48 0.1 0; 0.4 0.35 0; 0.22 0.42 0; 0.2 0.34 0; 0.1 0.33 0; 0 0.33 0"/>
  <surface id="shell" revolve="outline" segments="32"/>
  <actor id="sentinel" model="shell" color="#7c8799">
    <path cruise="3" accel="2">
      <AP p0="-6 3.5 -4"/>
      <AP p0="-2 2.6 -3"/>
      <AP id="hover" p0="0 2.5 0" hold="3.5"/>
      <AP p0="3 2.8 2.5"/>
      <AP p0="7 3.5 0"/>
    </path>
    <tentacle id="arm1" frequency="0.75" phase="0" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="0 0.24 -0.35" euler="-72 0 0"/>
    <tentacle id="arm2" frequency="0.75" phase="135" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="0.17 0.17 -0.35" euler="-72 0 -45"/>
    <tentacle id="arm3" frequency="0.75" phase="270" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="0.24 0 -0.35" euler="-72 0 -90"/>
    <tentacle id="arm4" frequency="0.75" phase="45" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="0.17 -0.17 -0.35" euler="-72 0 -135"/>
    <tentacle id="arm5" frequency="0.75" phase="180" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="0 -0.24 -0.35" euler="-72 0 -180" guide="elbow prize">
      <key time="sentinel.hover" ease="smooth" mix="0"/>
      <key time="sentinel.hover+1.2" ease="smooth" mix="1"/>
      <key time="sentinel.hover.leave-1" ease="smooth" mix="1"/>
      <key time="sentinel.hover.leave" mix="0"/>
    </tentacle>
    <tentacle id="arm6" frequency="0.75" phase="315" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="-0.17 -0.17 -0.35" euler="-72 0 -225"/>
    <tentacle id="arm7" frequency="0.75" phase="90" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="-0.24 0 -0.35" euler="-72 0 -270"/>
    <tentacle id="arm8" frequency="0.75" phase="225" offset="-400" base="4" tip="13" follow="0.8" count="14" length="2.4" radius="0.07" position="-0.17 0.17 -0.35" euler="-72 0 -315"/>
  </actor>
  <actor id="eye" model="sphere" position="-5.64 3.52 -3.98" scale="0.3" color="#f0524f">
    <attach to="sentinel"/>
  </actor>
  <actor id="elbow" position="0.1 1.5 -0.35"/>
  <actor id="prize" model="sphere" position="0.85 1.12 0.75" scale="0.24" color="#e9b949"/>
  <actor id="plinth" model="box" position="0.85 0.5 0.75" scale="0.4 1 0.4"/>
</scene>
