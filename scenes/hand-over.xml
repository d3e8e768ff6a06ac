<!-- Ada fetches a bottle and hands it to Ben, and they sit down. Move anything, and every action still lands. -->
<scene version="1" fps="24">
  <actor id="table" model="table" position="-2.5 0 -1.5"/>
  <actor id="bottle" model="bottle" parent="table" position="0.3 0.75 0.25"/>
  <actor id="sofa" model="sofa" position="1.5 0 -2"/>
  <actor id="ada" model="woman" color="#4f8fe0">
    <path>
      <AP id="m1" p0="-4.5 0 1.5"/>
      <take id="take" target="bottle"/>
      <give id="give" item="bottle" target="ben.meet"/>
      <sit id="sit" target="sofa"/>
    </path>
  </actor>
  <actor id="ben" model="man" color="#e8714a">
    <path>
      <AP id="m1" p0="4.5 0 -1"/>
      <AP id="m2" p0="3 0 1"/>
      <AP id="meet" p0="0 0 0" time="ada.give"/>
      <sit id="sit" target="sofa"/>
    </path>
  </actor>
</scene>
