<!-- A boulder meets a runner on the beat, and a trident a sentry; both become rag dolls. Move her marks, and the throw still finds her. -->
<scene version="1" fps="24">
  <actor id="runner" model="mannequin" color="#4f8fe0">
    <path>
      <AP p0="-6 0 1" speed="0"/>
      <AP id="exposed" p0="0 0 0" speed="3.5"/>
      <AP p0="6 0 -1" speed="0"/>
    </path>
    <ragdoll/>
  </actor>
  <actor id="sentry" model="round_soldier" position="3.5 0 2.5" euler="0 -120 0" color="#e9b949">
    <play clip="idle" loop="true"/>
    <ragdoll/>
  </actor>
  <actor id="thrower" model="boxy_soldier" position="-4 0 -3" euler="0 54 0" color="#e8714a">
    <play clip="idle" loop="true"/>
    <play clip="throw" start="runner.exposed+0.6"/>
  </actor>
  <actor id="crate" model="box" position="1.6 0.3 1.3" euler="0 25 0" scale="0.6" color="#a9825a"/>
  <projectile id="boulder" model="boulder" radius="0.2" from="-1 0.2 -9" time="runner.exposed-0.9" target="runner:chest" hit="runner.exposed"/>
  <projectile id="trident" shape="trident" from="thrower:hand_r" time="runner.exposed+1.15" target="sentry:chest" hit="runner.exposed+1.7"/>
  <camera id="eye" position="-0.5 2.2 10" euler="-8 -10 0" lens="32"/>
</scene>
