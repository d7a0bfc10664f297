"""An invented warband as a BattleScribe catalogue, and the library that it links to."""

NAMES = ("M", "WS", "BS", "S", "T", "W", "I", "A", "LD")


def values(type_name, **figures):
    cells = "".join(
        f'<characteristic name="{name}">{each}</characteristic>' for name, each in figures.items()
    )
    profile = (
        f'<profile name="Figures" typeName="{type_name}"><characteristics>{cells}</characteristics></profile>'
    )
    return f"<profiles>{profile}</profiles>"


def model(figures):
    return values("Model", **dict(zip(NAMES, figures.split(), strict=True)))


def cost(gold):
    return f'<costs><cost name="gc" typeId="gold" value="{gold}"/><cost name="Rating" value="5"/></costs>'


def limits(scope, **bounds):
    rows = (
        f'<constraint field="selections" scope="{scope}" type="{k}" value="{v}"/>' for k, v in bounds.items()
    )
    return f"<constraints>{''.join(rows)}</constraints>"


def link(name, inner="", kind="selectionEntry"):
    return f'<entryLink name="{name}" targetId="{name}" type="{kind}">{inner}</entryLink>'


def role(name):
    return f'<categoryLinks><categoryLink name="{name}" primary="true"/></categoryLinks>'


LIBRARY = f"""<catalogue id="stores" name="Stores" library="true"><sharedSelectionEntries>
  <selectionEntry id="Sword" name="Sword" type="upgrade">{cost(12)}</selectionEntry>
  <selectionEntry id="Shortbow" name="Shortbow" type="upgrade">{cost(5)}</selectionEntry>
  <selectionEntry id="Eel Fork" name="Eel Fork" type="upgrade">
    {cost(7)}{values("Close weapon", Str="User +1", Special="Stinks.")}
  </selectionEntry>
</sharedSelectionEntries></catalogue>""".encode()

BOG_FOLK = f"""<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="bog" name="Bög Folk (2a)" xmlns="http://www.battlescribe.net/schema/catalogueSchema">
<selectionEntries>
  <selectionEntry name="Marsh Wolves" type="unit">{role("Henchmen")}{model("2d6 3 0 4 3 1 3 1 5")}
    <selectionEntries>
      <selectionEntry name="Marsh Wolves" type="model">
        {cost("18.0")}{limits("roster", max=4)}
      </selectionEntry>
    </selectionEntries>
    <rules><rule name="Damp"><description>It is &lt;b&gt;never&lt;/b&gt;
      set alight.</description></rule></rules>
  </selectionEntry>
  <selectionEntry name="Reeve" type="model">
    {role("Heroes")}{model("4 4 3 3 3 1 4 1 8")}{cost(55)}{limits("roster", min=1, max=1)}
    <selectionEntryGroups>
      <selectionEntryGroup name="Equipment (Fen)"><entryLinks>
        {link("Sword")}{link("Shortbow", cost(8))}{link("Eel Fork")}{link("Free Dagger")}
      </entryLinks></selectionEntryGroup>
      <selectionEntryGroup name="Skills"><entryLinks>
        {link("Combat Skills", kind="selectionEntryGroup")}
        <entryLink name="Speed Skills" hidden="true" targetId="speed" type="selectionEntryGroup"/>
      </entryLinks></selectionEntryGroup>
      <selectionEntryGroup id="Punts" name="Punts">
        <entryLinks>{link("Punts")}</entryLinks>
      </selectionEntryGroup>
    </selectionEntryGroups>
    <entryLinks>{link("Experience", limits("parent", min=20))}</entryLinks>
  </selectionEntry>
  <selectionEntry name="Wisp" type="model">{role("Henchmen")}{cost(9)}</selectionEntry>
</selectionEntries>
<catalogueLinks><catalogueLink name="Stores" targetId="stores"/></catalogueLinks>
</catalogue>""".encode()
