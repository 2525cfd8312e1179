"""A small jDip variant with art of its own: three lands in a row, a sea on each side, an island and a peak."""

import io
from pathlib import Path

from PIL import Image

from judge.games.diplomacy.boards import jdip
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.boards.writing import write

VARIANT = """
 <VARIANT name="Twin Seas" version="1.0" aliases="twins, seas2">
  <MAP adjacencyURI="borders.xml">
   <MAP_GRAPHIC ref="painted"/>
   <MAP_GRAPHIC ref="drawn" default="true"/>
  </MAP>
  <RULEOPTIONS><RULEOPTION name="OPTION_BUILDS" value="VALUE_BUILDS_HOME_ONLY"/></RULEOPTIONS>
  <POWER name="Moors" active="true" adjective="Moorish" altnames="Mauri, Far West"/>
  <POWER name="Danes" active="true" adjective="Danish"/>
  <STARTINGTIME turn="Spring, 850, Movement"/>
  <VICTORYCONDITIONS><WINNING_SUPPLY_CENTERS value="4"/></VICTORYCONDITIONS>
  <SUPPLYCENTER province="alp" homepower="moors" owner="mauri"/>
  <SUPPLYCENTER province="cap" owner="moors"/>
  <SUPPLYCENTER province="del" homepower="danes" owner="danes"/>
  <SUPPLYCENTER province="isl" homepower="none"/>
  <INITIALSTATE province="alp" power="moors" unit="army"/>
  <INITIALSTATE province="cap" power="moors" unit="fleet" unitcoast="sc"/>
  <INITIALSTATE province="del" power="danes" unit="fleet"/>
 </VARIANT>"""
INDEX = f"""<?xml version="1.0" encoding="UTF-8"?>
<VARIANTS>
 <MAP_DEFINITION id="drawn" title="Line drawing" URI="drawn.svg"/>
 <MAP_DEFINITION id="painted" title="Painting" URI="painted.svg"/>{VARIANT}
</VARIANTS>
"""
BORDERS = """<?xml version="1.0" encoding="UTF-8"?>
<PROVINCES>
 <PROVINCE shortname="alp" fullname="Alpha">
  <ADJACENCY type="mv" refs="cap pea"/>
 </PROVINCE>
 <PROVINCE shortname="cap" fullname="Cape Fréhel">
  <UNIQUENAME name="cape"/>
  <ADJACENCY type="mv" refs="alp del"/>
  <ADJACENCY type="nc" refs="bay"/>
  <ADJACENCY type="sc" refs="sou"/>
 </PROVINCE>
 <PROVINCE shortname="del" fullname="Delta">
  <ADJACENCY type="mv" refs="cap"/>
  <ADJACENCY type="xc" refs="bay, sou"/>
 </PROVINCE>
 <PROVINCE shortname="bay" fullname="Bay"><ADJACENCY type="xc" refs="cap-nc del"/></PROVINCE>
 <PROVINCE shortname="sou" fullname="Sound"><ADJACENCY type="xc" refs="cape del isl"/></PROVINCE>
 <PROVINCE shortname="isl" fullname="Isle" isConvoyableCoast="true">
  <ADJACENCY type="mv" refs=""/>
  <ADJACENCY type="xc" refs="sou"/>
 </PROVINCE>
 <PROVINCE shortname="pea" fullname="Peak" isImpassable="true"><ADJACENCY type="mv" refs="alp"/></PROVINCE>
</PROVINCES>
"""
_FRAME = """<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:j="urn:jdip"
     viewBox="-10 0 100 70">
 <j:POWERCOLORS><j:POWERCOLOR power="mauri" color="crimson"/><j:POWERCOLOR power="danes" color="#00f"/></j:POWERCOLORS>
 <j:PROVINCE_DATA>
  <j:PROVINCE name="alp"><j:UNIT x="5" y="30"/><j:SUPPLY_CENTER x="5" y="38"/></j:PROVINCE>
  <j:PROVINCE name="cap"><j:UNIT x="35" y="35"/><j:SUPPLY_CENTER x="35" y="35"/></j:PROVINCE>
  <j:PROVINCE name="cap-nc"><j:UNIT x="35" y="24"/></j:PROVINCE>
  <j:PROVINCE name="cap-sc"><j:UNIT x="35" y="46"/></j:PROVINCE>
  <j:PROVINCE name="del"><j:UNIT x="70" y="35"/></j:PROVINCE>
  <j:PROVINCE name="bay"><j:UNIT x="50" y="10"/></j:PROVINCE>
  <j:PROVINCE name="sou"><j:UNIT x="40" y="60"/></j:PROVINCE>
  <j:PROVINCE name="isl"><j:UNIT x="75" y="60"/></j:PROVINCE>
 </j:PROVINCE_DATA>
 {}
 <g id="BriefLabelLayer"><text x="5" y="25">its own label</text></g>
 <g id="MouseLayer" opacity="0">
  <rect id="bay" x="20" width="70" height="20"/><rect id="sou" x="20" y="50" width="70" height="20"/>
  <rect id="alp" x="-10" width="30" height="50"/><rect id="cap" x="20" y="20" width="30" height="30"/>
  <path id="cap-nc" d="M20 20v8h30v-8z"/><rect id="del" x="50" y="20" width="40" height="30"/>
  <circle id="isl" cx="75" cy="60" r="8"/>
 </g>
</svg>
"""
LAND, WATER = "#d2b48c", "#88ccee"
DRAWN = _FRAME.format("""
 <defs>
  <style type="text/css"><![CDATA[
   /* ground */ .land {fill: tan; stroke: black; stroke-width: 0.2} .water {fill: #8ce}
  ]]></style>
  <rect id="block" width="30" height="30"/>
 </defs>
 <g id="MapLayer" transform="translate(-10 0)">
  <rect id="_bay" class="water" width="100%" height="35"/>
  <rect id="_sou" class="water" y="35" width="100" height="35"/>
  <polygon id="_alp" class="land" points="0,0 30,0 30,50 0,50"/>
  <use id="_cap" class="land" xlink:href="#block" x="30" y="20"/>
  <g id="_del" class="land"><path d="M60 20h40v30H60C61 40 61 30 60 20z"/></g>
  <circle id="_isl" class="land" cx="85" cy="60" r="8"/>
  <rect id="_pea" y="50" width="30" height="20" style="fill: gray"/>
  <text x="2" y="68" font-size="2">Drawn by A &amp; B</text>
  <!-- more -->
 </g>""")
PAINTED = _FRAME.format('<g id="MapLayer"><image xlink:href="Painting.png" x="-10" width="100" height="70"/></g>')
# Every way for art to run a script or to reach for a file in the place `outside`.
UNRULY = """
 <script>console.log("bait")</script><script xlink:href="{outside}/bait.js"/>
 <style>@import url({outside}/bait.css); .water {{cursor: url({outside}/bait.png), auto}}</style>
 <a xlink:href="{outside}/bait.html"><rect width="4" height="4" onclick="console.log('bait')"/></a>
 <rect width="4" height="4" fill="url({outside}/bait.svg#a)" filter="url({outside}/bait.svg#b)"/>
 <set attributeName="href" to="javascript:console.log('bait')"/>
 <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="{outside}/bait.html"/></foreignObject>
 <image href="{outside}/bait.png" width="9" height="9"/><image href="../bait.png" width="9" height="9"/>
 <use href="{outside}/bait.svg#a"/>
 <text x="2" y="4" font-size="2">&lt;/svg>&lt;script>console.log(1)&lt;/script><script>bait</script></text>"""


def save_variant(folder, **changes):
    """Each change is to a file, by its stem: pairs of old and new text."""
    folder.mkdir(exist_ok=True)
    files = {"variants.xml": INDEX, "borders.xml": BORDERS, "drawn.svg": DRAWN, "painted.svg": PAINTED}
    for name, text in files.items():
        edits = changes.get(Path(name).stem, ())
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (folder / name).write_text(text, "utf-8")
    (folder / "painting.png").write_bytes(png(LAND))
    return folder


def png(colour, size=(10, 7)):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, "PNG")
    return data.getvalue()


def imported(path, **options):
    """The variant, and the import's notes."""
    file, notes = jdip.convert(path, **options)
    variant, faults, _ = examine(file["name"], file)
    assert not faults
    return variant, notes


def install(office, variant):
    office.config.boards.mkdir(exist_ok=True)
    path = office.config.boards / f"{variant.name}.json"
    path.write_text(write(variant.definition["board"]), "utf-8")
    return path
