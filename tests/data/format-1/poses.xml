<!-- Only bones that its author has set are in poses.jsonl. -->
<scene version="1">
  <pose id="hail" mask="shoulder_r">
    <bend bone="upper_arm_r" euler="-70 0 -40"/>
    <bend bone="forearm_r" euler="-50 0 0"/>
  </pose>
  <actor id="ada" model="mannequin">
    <gait clips=""/>
    <key time="1" bone="hips" ik="0 0 0"/>
    <key time="3" bone="hips" ik="0 -0.3 -0.1"/>
    <key time="0" bone="hand_l" ik="0.1 0.3 0.2"/>
    <key time="0" bone="head" euler="0 30 0"/>
  </actor>
  <actor id="ben" model="man" position="2 0 0" height="1.9" build="0.8" hair="mop" expression="happy" seed="3">
    <play clip="hail" loop="true"/>
  </actor>
</scene>
