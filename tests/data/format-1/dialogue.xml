<!-- Solved framings, gestures and scratch voices may get better, so dialogue.jsonl holds only what is written here. -->
<scene version="1">
  <environment preset="dusk" exposure="0.5"/>
  <actor id="ada" model="woman" euler="0 90 0"/>
  <actor id="ben" model="man" position="1.3 0 0" euler="0 -90 0"/>
  <say id="ask" actor="ada" to="ben" text="Well?" start="0.5" end="ask+1"/>
  <say id="answer" actor="ben" file="beep.wav" text="Yes."/>
  <light id="key" type="spot" position="0 3 2" cone="40" color="#ffd9a8">
    <look target="ada"/>
    <key time="ask" power="0"/>
    <key time="ask.end" power="2000"/>
  </light>
  <camera id="plain" position="0 1.5 4" fstop="2">
    <move start="ask" end="answer" crane="1"/>
    <key time="0" focus="2"/>
    <key time="answer" focus="5"/>
  </camera>
  <camera id="framed" lens="50"><frame subject="ben" size="close" over="ada"/></camera>
  <shot camera="plain" note="She asks."/>
  <shot camera="framed" start="answer"/>
</scene>
