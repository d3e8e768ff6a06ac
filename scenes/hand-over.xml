<!-- Two characters cross a room and meet. One hands over a parcel, then throws a punch. -->
<scene version="1" fps="24">
  <actor id="ada" model="woman" color="#4f8fe0">
    <path>
      <AP id="m1" p0="-5 0 -3"/>
      <AP id="m2" p0="-4.5 0 -0.5" speed="2.5"/>
      <AP id="table" p0="-3 0 1.5" hold="2" heading="0"/>
      <AP id="m3" p0="-1.75 0 -0.25" speed="1.4"/>
      <AP id="meet" p0="0 0 0" heading="90"/>
    </path>
    <reach target="parcel" bone="hand_r" start="ada.table+1" end="ada.table+1.2"/>
    <reach target="ben:hand_r" bone="hand_r" start="ben.meet+1.5" end="ben.meet+2"/>
    <look target="ben:head" bone="head" start="ada.meet"/>
    <play clip="punch" start="ada.meet+3"/>
  </actor>
  <actor id="ben" model="man" color="#e8714a">
    <path>
      <AP id="m1" p0="5 0 -3"/>
      <AP id="m2" p0="3.5 0 1"/>
      <AP id="meet" p0="0.9 0 0" time="ada.meet" heading="-90"/>
    </path>
    <reach target="parcel" bone="hand_r" start="ben.meet+1.5" end="ben.meet+2"/>
    <force time="ben.meet+3.4" bone="head" vector="11 0 0"/>
  </actor>
  <actor id="bench" model="box" position="-3 0.45 2.2" scale="1.3 0.9 0.7" color="#8a6a4d"/>
  <actor id="parcel" model="box" position="-3.15 0.98 1.95" scale="0.16 0.16 0.16" color="#e9b949">
    <attach to="ada:hand_r" start="ada.table+1.1"/>
    <attach to="ben:hand_r" start="ben.meet+1.75"/>
  </actor>
</scene>
