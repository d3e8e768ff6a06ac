<scene version="1" fps="24">
  <actor id="cart" model="box">
    <path>
      <AP p0="0 0 0" speed="2"/>
      <AP p0="8 0 0" speed="2"/>
    </path>
  </actor>

  <takes>
    <kept name="Slow &amp; north">
      <scene version="1" fps="25">
        <actor id="cart" model="box">
          <path>
            <AP p0="0 0 0" speed="1"/>
            <AP p0="0 0 -6" speed="1"/>
          </path>
        </actor>
        <actor id="post" model="box" position="2 0 0"/>
      </scene>
    </kept>
    <current name="Fast"/>
  </takes>
</scene>
