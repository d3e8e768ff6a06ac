<!-- A vase becomes a goblet as it tumbles through the air. -->
<scene version="1" fps="24">
  <curve id="vase" points="0 -0.5 0; 0.06 -0.5 0; 0.12 -0.5 0; 0.18 -0.5 0; 0.25 -0.43 0; 0.31 -0.33 0; 0.32 -0.2 0; 0.33 0.08 0; 0.11 0.12 0; 0.11 0.3 0; 0.11 0.38 0; 0.14 0.45 0; 0.19 0.5 0"/>
  <curve id="goblet" points="0 -0.5 0; 0.08 -0.5 0; 0.16 -0.5 0; 0.24 -0.5 0; 0.2 -0.44 0; 0.035 -0.47 0; 0.035 -0.3 0; 0.035 0.02 0; 0.02 -0.06 0; 0.16 0.06 0; 0.28 0.16 0; 0.3 0.33 0; 0.28 0.5 0"/>
  <surface id="vessel" revolve="vase goblet" segments="48"/>
  <actor id="cup" model="vessel" color="#e9b949">
    <key time="toss" ease="bezier" position="-1.5 0.5 0" position-out="1.5 5 0"/>
    <key time="land" position="1.5 0.5 0" position-in="1.5 -5 0"/>
    <key time="toss" ease="smooth" euler="0 0 0" shape="0"/>
    <key time="land" euler="0 0 -360" shape="1"/>
  </actor>
  <cue id="toss" time="0.5"/>
  <cue id="land" time="toss+2"/>
  <cue id="end" time="land+1"/>
</scene>
