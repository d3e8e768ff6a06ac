<!-- An army climbs to a walled hilltop under boulders and tridents, and the garrison meets it at the gate. Scrub anywhere: there is nothing to bake. -->
<scene version="1" fps="24" duration="20">
  <environment azimuth="105" elevation="30" sun="#ffe9c8" strength="1.2" sky="#cfdbe4" ground="#8f9560" grid="false"/>

  <curve id="slope" points="0 7 0; 8 7 0; 16 7 0; 24 7 0; 34 7 0; 39 0 0; 52 0 0"/>
  <surface id="mound" revolve="slope"/>
  <curve id="turret" points="2.5 0 0; 2.3 2 0; 2.2 4 0; 2.2 6 0; 2.2 6.3 0; 2.7 6.3 0; 2.7 6.7 0; 2.7 7 0; 2.7 7.2 0; 2.7 7.5 0"/>
  <surface id="tower" revolve="turret" caps="all" segments="24"/>
  <actor id="hill" model="mound" position="0 0 26" color="#858f58" set="true"/>
  <wall id="fort" parent="hill" points="-9 7 -21; 9 7 -21; 21 7 -9; 21 7 9; 9 7 21; -9 7 21; -21 7 9; -21 7 -9" closed="true" height="4.5" thickness="1.2" color="#aaa79e">
    <door id="gate" position="0 7 -21" width="10" height="3.6" leaf="false" color="#6b4f35"/>
  </wall>
  <actor id="eastTower" model="tower" parent="fort" position="8.5 7 -21" color="#aaa79e" set="true"/>
  <actor id="westTower" model="tower" parent="fort" position="-8.5 7 -21" color="#aaa79e" set="true"/>
  <actor id="oak" model="tree" parent="hill" position="-27 6.3 -9" size="6 8 6"/>
  <actor id="ash" model="tree" parent="hill" position="-35 2 -19" size="5 7 5"/>
  <actor id="elm" model="tree" position="-38 0 -16" size="6 9 6"/>

  <crowd id="red" model="boxy_soldier" count="520" columns="26" color="#c23b2e" seed="1" enemy="blue" engage="19" lethality="0.03">
    <path cruise="1.5">
      <AP p0="0 0 -30" speed="1.5"/>
      <AP id="advance" p0="0 0.1 -25"/>
      <AP at="gate" p0="0 0 -17"/>
    </path>
  </crowd>
  <crowd id="blue" model="round_soldier" count="400" columns="20" parent="hill" position="0 7 -1" euler="0 180 0" color="#3468c0" seed="2" enemy="red" engage="19" lethality="0.03"/>

  <actor id="leftCatapult" model="catapult" position="-12 0 -52">
    <play clip="fire" start="loose-0.25" blend="0"/>
  </actor>
  <actor id="middleCatapult" model="catapult" position="0 0 -53">
    <play clip="fire" start="loose+0.15" blend="0"/>
  </actor>
  <actor id="rightCatapult" model="catapult" position="12 0 -52">
    <play clip="fire" start="loose+0.55" blend="0"/>
  </actor>
  <projectile id="leftBoulder" model="boulder" radius="0.45" from="leftCatapult:cup" time="loose" target="-6 7.45 19" hit="impact+0.7"/>
  <projectile id="middleBoulder" model="boulder" radius="0.45" from="middleCatapult:cup" time="loose+0.4" target="1 7.45 22" hit="impact+1.3"/>
  <projectile id="rightBoulder" model="boulder" radius="0.45" from="rightCatapult:cup" time="loose+0.8" target="9 7.45 20" hit="impact+0.2"/>
  <projectile id="blueVolley" shape="trident" from="blue" time="impact+1" target="0 3 -13" hit="impact+4.2" hidden="true" count="40" width="24" stagger="0.6" spread="4"/>
  <cue id="loose" time="0.8"/>
  <cue id="impact" time="red.advance+1.6"/>

  <camera id="engines" position="18 3 -61" euler="1 152 0" lens="26"/>
  <camera id="ranks" position="18 11.2 18" euler="-15 104 0" lens="24" shake="0.4"/>
  <camera id="crane" lens="30">
    <path face="none" cruise="3">
      <AP p0="32 8 -22" speed="0"/>
      <AP p0="24 19 -26" speed="0" time="impact+9"/>
    </path>
    <look target="middle"/>
  </camera>
  <camera id="melee" position="14 11 -11" lens="34" shake="0.7" seed="4">
    <look target="middle"/>
  </camera>
  <actor id="middle" parent="hill" position="0 7 -26"/>
  <shot camera="engines" start="0" name="The engines loose"/>
  <shot camera="ranks" start="impact-0.8" name="A boulder lands"/>
  <shot camera="crane" start="impact+2.2" name="The charge"/>
  <shot camera="melee" start="impact+9" name="At the gate"/>
</scene>
