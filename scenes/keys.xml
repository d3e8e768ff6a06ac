<!-- Keys with each ease, a spin of two turns, and a ball that fades in and lands when a runner passes. -->
<scene version="1" fps="24">
  <actor id="runner" model="mannequin" color="#52b788">
    <path cruise="3" loop="true">
      <AP id="start" p0="0 0 4"/>
      <AP id="east" p0="5 0 0"/>
      <AP id="north" p0="0 0 -4"/>
      <AP id="west" p0="-5 0 0"/>
    </path>
  </actor>
  <actor id="crate" model="box" position="-1.5 0.5 0" color="#e9b949">
    <key time="0" ease="smooth" euler="0 0 0"/>
    <key time="runner.west" euler="0 720 0"/>
    <key time="0" ease="step" scale="1"/>
    <key time="runner.east" scale="0.7 1 0.7"/>
    <key time="runner.west" scale="1"/>
  </actor>
  <actor id="ball" model="sphere" scale="0.6" color="#e8714a">
    <key time="bounce-0.8" ease="bezier" position="1.5 3.4 0" position-out="0 0 0"/>
    <key time="bounce" ease="bezier" position="1.5 0.3 0" position-in="0 -7.8 0" position-out="0 4.9 0"/>
    <key time="bounce+1" position="1.5 0.3 0" position-in="0 -4.9 0"/>
    <key time="bounce-1.6" opacity="0"/>
    <key time="bounce-0.8" opacity="1"/>
  </actor>
  <cue id="bounce" time="runner.north"/>
</scene>
