<scene version="1" fps="24">
  <wall id="side" points="-4 0 -3; -4 0 3"><door id="way" position="-4 0 0"/></wall>
  <actor id="desk" model="table" position="0 0 -2"/>
  <actor id="tea" model="mug" parent="desk" position="0.3 0.75 0.25"/>
  <actor id="cot" model="bed" position="5 0 -2"/>
  <actor id="bench" model="box" position="0 0.22 4" scale="1.6 0.44 0.4"><seat position="0.25 0.5 0" euler="0 180 0"/></actor>
  <actor id="case" model="box" position="3 0.15 4" scale="0.3"><grip position="0 0.5 0"/></actor>
  <actor id="ada" model="woman">
    <path>
      <AP p0="-7 0 0"/>
      <open id="enter" target="way"/>
      <close target="way" pace="1.2"/>
      <take id="grab" target="tea" hand="left" hit="14"/>
      <give item="tea" target="ben.meet"/>
      <greet id="hello" target="ben.meet" move="handshake"/>
      <strike target="ben.meet" move="shove" bone="chest" power="0.5"/>
      <take target="case" angle="90"/>
      <sit id="rest" target="bench" hold="2"/>
    </path>
  </actor>
  <actor id="ben" model="man">
    <path>
      <AP p0="6 0 1" until="ada.grab.beat"/>
      <AP id="meet" p0="2 0 1"/>
      <put item="tea" target="desk" p0="-0.4 0 0.2"/>
      <lie target="cot"/>
    </path>
  </actor>
</scene>
