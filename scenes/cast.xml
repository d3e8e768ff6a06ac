<!-- Eight characters from the three built-in people. Select one, and change it in the inspector. -->
<scene version="1" fps="24" duration="12">
  <environment azimuth="25" elevation="38" ambient="#b4b6bd" ground="#b9b5ab" sky="#d5dfe8" grid="false"/>
  <actor id="porter" model="man" position="-2.75 0 0" euler="0 18 0" height="1.9" build="0.95" skin="#8d5a3b" hair="none" color="#d98a2b" legs-color="#3a3f47" expression="happy">
    <play clip="hands_on_hips" loop="true"/>
  </actor>
  <actor id="student" model="woman" position="-1.85 0 0.1" euler="0 10 0" height="1.6" build="0.3" skin="#f1cfae" hair="ponytail" hair-color="#1d1a1c" color="#4fa58b" legs-color="#e3dccb"/>
  <actor id="clerk" model="man" position="-1.1 0 0" euler="0 8 0">
    <play clip="talk" loop="true"/>
  </actor>
  <actor id="boy" model="child" position="-0.38 0 0.25" expression="happy">
    <play clip="wave" start="1"/>
  </actor>
  <actor id="singer" model="woman" position="0.32 0 0" euler="0 -6 0" height="1.76" skin="#6b422c" hair="curly" hair-color="#201613" color="#c8445e" legs-color="#2c2a38" expression="happy"/>
  <actor id="girl" model="child" position="1.02 0 0.25" euler="0 -8 0" height="1.38" build="0.3" skin="#f5d0b5" hair="long" hair-color="#c9772f" color="#8f6bc4" legs-color="#3d5a80">
    <key time="2" ease="smooth" expression="neutral"/>
    <key time="2.4" expression="surprised"/>
  </actor>
  <actor id="judge" model="woman" position="1.78 0 0" euler="0 -14 0" height="1.56" build="0.85" skin="#e3b596" hair="bun" hair-color="#c9c7c4" color="#56657a" legs-color="#5a4038" expression="angry">
    <play clip="arms_crossed" loop="true"/>
  </actor>
  <actor id="runner" model="man" position="2.65 0 0" euler="0 -18 0" height="1.84" build="0.1" skin="#f0c3a2" hair="mop" hair-color="#d8b25c" color="#e9e4d8" legs-color="#7a3030">
    <play clip="listen" loop="true"/>
  </actor>
  <camera id="line_up" position="0 1.15 9.6" euler="-1.2 0 0" lens="52"/>
</scene>
