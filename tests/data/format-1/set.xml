<!-- People are sampled only where they stand, since routes and steps may get better. -->
<scene version="1">
  <wall id="room" points="-4 0 -3; 4 0 -3; 4 0 3; -4 0 3" closed="true">
    <door id="front" position="-4.3 0 -1">
      <key time="1" angle="0"/>
      <key time="3" angle="80"/>
    </door>
    <door id="back" position="2 0 3" hinge="right" swing="out" angle="30"/>
    <window id="pane" position="1 0 -3"/>
  </wall>
  <floor id="landing" parent="flight" points="-1 0.7 1.12; 1 0.7 1.12; 1 0.7 3; -1 0.7 3"/>
  <stairs id="flight" position="6 0 0" euler="0 90 0" steps="4"/>
  <actor id="dining" position="0.5 0 0.5" euler="0 30 0" scale="1.1"/>
  <actor id="top" model="table" parent="dining" position="0.2 0 0" size="1.6 0.75 0.9"/>
  <actor id="tea" model="mug" parent="top" position="0.4 0.75 0"/>
  <actor id="ada" model="mannequin">
    <path>
      <AP id="waits" at="top" p0="0 0 -1" toward="top" until="3"/>
      <AP id="meet" p0="-2 0 2" heading="90" time="9"/>
    </path>
  </actor>
  <actor id="bo" model="mannequin">
    <path>
      <AP at="flight" p0="0 0.5 2" heading="180" until="ada.waits.leave"/>
      <AP at="ada.meet" p0="0 0 1" toward="ada.meet" time="14"/>
    </path>
  </actor>
  <dismiss code="shut-door" about="back bo"/>
</scene>
