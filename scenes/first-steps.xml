<!-- One character, five marks: a walk, a run, and a wave at the end. -->
<scene version="1" fps="24">
  <actor id="ada" model="mannequin" color="#4f8fe0">
    <path>
      <AP id="door" p0="-5 0 -1"/>
      <AP id="stroll" p0="-2.5 0 1.5" speed="1.4"/>
      <AP id="bend" p0="0.5 0 -2" speed="1.4"/>
      <AP id="dash" p0="6 0 -3" speed="3.5"/>
      <AP id="home" p0="4.5 0 2.5" hold="2.5" heading="20"/>
    </path>
    <play clip="wave" start="ada.home+0.4"/>
  </actor>
</scene>
