<!-- Two people meet, in four shots whose cuts are tied to their marks: a dolly, two over the shoulder, and a slow zoom. -->
<scene version="1" fps="24">
  <environment azimuth="25" elevation="38" sky="#e3d9cc" ground="#b7a88f" grid="false"/>
  <actor id="guest" model="mannequin" color="#4f8fe0">
    <path>
      <AP p0="-5.5 0 -1.5"/>
      <AP id="meet" p0="-0.5 0 0" heading="90"/>
    </path>
    <look target="host:head" bone="head"/>
    <reach target="host:hand_r" bone="hand_r" start="shake" end="shake+1.2"/>
  </actor>
  <actor id="host" model="mannequin" color="#e8714a">
    <path>
      <AP p0="3 0 -1.5" time="1.2"/>
      <AP id="meet" p0="0.5 0 0" time="guest.meet" heading="-90"/>
    </path>
    <play clip="wave" start="0.3"/>
    <look target="guest:head" bone="head"/>
    <reach target="guest:hand_r" bone="hand_r" start="shake" end="shake+1.2"/>
  </actor>
  <cue id="shake" time="guest.meet+2.4"/>

  <camera id="dolly" lens="30">
    <path face="none" cruise="1">
      <AP p0="-3.5 1.3 6"/>
      <AP p0="0 1.2 4.8" time="guest.meet"/>
    </path>
    <look target="guest" lag="0.4"/>
  </camera>
  <camera id="onHost" position="-2.1 1.65 1" lens="50" shake="0.3"><look target="host:head" lag="0.2"/></camera>
  <camera id="onGuest" position="2.1 1.65 1" lens="50" shake="0.3" seed="1"><look target="guest:head" lag="0.2"/></camera>
  <camera id="both" position="0 1.4 5" euler="-1.5 0 0">
    <key time="shake-0.4" lens="40" ease="smooth"/>
    <key time="shake+2" lens="72"/>
  </camera>
  <shot camera="dolly" start="0" name="Arrival"/>
  <shot camera="onHost" start="guest.meet-0.3" name="The host"/>
  <shot camera="onGuest" start="guest.meet+0.9" name="The guest"/>
  <shot camera="both" start="shake-0.4" name="The handshake"/>
</scene>
