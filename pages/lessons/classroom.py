"""The lecturer's screen: the link, its QR code, and how many have arrived."""

import segno
import streamlit as st

from ui.escape import for_html
from ui.lessons.answers import handed_in
from ui.lessons.widgets import show_hand_ins
from ui.sharing.classroom import base_path, classroom, network_origins, visitor_is_lecturer
from ui.sharing.gate import PARAMETER

room = classroom()
if room is None or not visitor_is_lecturer():
    st.stop()


@st.fragment(run_every=2)
def count_arrivals() -> None:
    st.html(f'<div class="facts"><div><b>{room and room.arrivals}</b>joined</div></div>')


with st.container(key="heading"):
    st.html(
        "<h1>Join the class</h1><p>Scan the picture, or open the address and type the code.</p>"
    )
left, right = st.columns([2, 3], gap="large")
with right:
    origins = network_origins()
    origin = st.selectbox("This machine's address", origins) if origins[1:] else origins[0]
    address = f"{origin}{base_path()}/"
    st.html(
        f'<div class="joining">{for_html(address)}<br><b>{room.code[:4]} {room.code[4:]}</b></div>'
    )
    count_arrivals()
    st.markdown(
        f"""
**If nobody arrives**

- Check that everyone is on the same network as this machine, and that no VPN is on.
- Let Python accept connections on port {st.get_option("server.port")} in this machine's firewall.
- Campus Wi-Fi often keeps devices from reaching each other. Use a phone's hotspot or a travel router, or
  ask for a wired port.
"""
    )
picture = segno.make(f"{address}?{PARAMETER}={room.code}", micro=False).png_data_uri(scale=16)
left.html(f'<img src="{picture}" alt="A QR code of the link" style="width:100%;max-width:34rem">')


@st.fragment(run_every=5)
def show_work() -> None:
    hand_ins, damaged = handed_in()
    show_hand_ins(hand_ins)
    if damaged:
        st.html(f"Files that are damaged on the disk: {damaged}.")


# Folded, since this screen is often on the projector.
with st.expander("The class's answers"):
    show_work()
