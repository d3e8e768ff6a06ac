<scene version="1" fps="24">
  <actor id="chair" model="chair"/>
  <actor id="ada" model="woman">
    <path>
      <sit target="chair" hold="1"/>
      <stand id="up" until="6"/>
      <AP p0="0 0 3" time="9"/>
    </path>
  </actor>
</scene>
