"""A coat of arms as an SVG file."""

import re

from league.heraldry.charges import CHARGES
from league.heraldry.coats import Coat
from league.heraldry.parts import DIVISIONS, ORDINARIES, SHIELD, TINCTURES

INK, CHALK = "#26221f", "#f6f2e7"


def _charge(key: str, tincture: str) -> str:
    charge, paint = CHARGES[key], TINCTURES[tincture].paint
    detail = INK if TINCTURES[tincture].metal else CHALK
    # As one path, overlapping shapes that wind in opposite ways would leave holes.
    shapes = "".join(f'<path d="{shape}"/>' for shape in re.findall("M[^M]+", charge.body))
    layers = [f'<g fill="{paint}" stroke="{paint}">{shapes}</g>']
    if charge.limbs:
        layers += [
            f'<path d="{charge.limbs}" fill="none" stroke="{paint}" stroke-width="{charge.limb_width}"/>'
        ]
    if charge.lines:
        layers += [f'<path d="{charge.lines}" fill="none" stroke="{detail}" stroke-width="2.2"/>']
    if charge.spots:
        layers += [f'<path d="{charge.spots}" fill="{detail}" stroke="{detail}" stroke-width=".6"/>']
    if charge.mirrored:
        layers = [f'{layer}<g transform="matrix(-1 0 0 1 100 0)">{layer}</g>' for layer in layers]
    return "".join(layers)


def _borne(coat: Coat, tincture: str = "") -> str:
    """The ordinary and the charges, in their own tinctures or else in this one."""
    drawn = ""
    if coat.ordinary:
        paint = TINCTURES[coat.ordinary_tincture or tincture].paint
        drawn = f'<path d="{ORDINARIES[coat.ordinary].path}" fill="{paint}"/>'
    for x, y, size in coat.places:
        place = f"translate({x - size / 2:g} {y - size / 2:g}) scale({size / 100:g})"
        drawn += f'<g transform="{place}">{_charge(coat.charge, coat.charge_tincture or tincture)}</g>'
    return drawn


def draw(coat: Coat) -> str:
    inside = f'<path d="{SHIELD}" fill="{TINCTURES[coat.field].paint}"/>'
    part = DIVISIONS[coat.division].path if coat.division else ""
    second = part and f'<path d="{part}" fill="{TINCTURES[coat.second].paint}"/>'
    if coat.counterchanged:
        inside += f'{_borne(coat, coat.second)}<clipPath id="part"><path d="{part}"/></clipPath>'
        inside += f'{second}<g clip-path="url(#part)">{_borne(coat, coat.field)}</g>'
    else:
        inside += second + _borne(coat)
    # The pale rim outside the dark one keeps a black shield's shape on a dark page.
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 102 122.4" width="100" height="120" '
        f'stroke-linejoin="round" stroke-linecap="round"><title>{coat.blazon}</title>'
        f'<clipPath id="shield"><path d="{SHIELD}"/></clipPath>'
        f'<path d="{SHIELD}" fill="none" stroke="#b9ad98" stroke-width="5.5"/>'
        f'<g clip-path="url(#shield)">{inside}</g>'
        f'<path d="{SHIELD}" fill="none" stroke="{INK}" stroke-width="2.5"/></svg>'
    )
