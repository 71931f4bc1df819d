"""The script of every rerun: it styles the page, lists the routes and runs the open view."""

import streamlit as st

from ui import theme
from ui.jobs import waiting
from ui.places import APP, ASSETS
from ui.routes import CORPUS, LABS, LESSONS, WORK
from ui.sharing.classroom import visitor_is_lecturer
from ui.stale_widgets import forget_stale_widgets

# A Material icon here would be fetched from Google.
st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
st.html(theme.stylesheet())

home = st.Page(APP / "pages" / "home" / "cards.py", title="Lexiscope", default=True)
pages, places = {"": [home]}, {}
for lab in (CORPUS, *LABS, LESSONS, WORK):
    for view in lab.views:
        pages.setdefault(lab.heading, []).append(
            st.Page(
                lab.script(view),
                title=lab.title,
                icon=f":material/{lab.icon}:",
                url_path=lab.address_of(view),
                visibility="visible" if view == lab.headline else "hidden",
            )
        )
        places[lab.address_of(view)] = (lab, view)

if visitor_is_lecturer():
    pages[""].append(
        st.Page(
            APP / "pages" / "lessons" / "classroom.py",
            title="Class",
            icon=":material/qr_code:",
            url_path="class",
        )
    )

page = st.navigation(pages, position="top")
st.session_state["came_from"] = st.session_state.get("place")
st.session_state["place"] = places.get(page.url_path)
if place := places.get(page.url_path):  # the menu marks a lab only while its headline view is open
    link = f'[data-testid="stTopNavLink"][href$="/{place[0].address}"]'
    st.html(f"<style>{link} {{ background: var(--grid); }}</style>")
with waiting.wanted_by_this_page():
    page.run()
forget_stale_widgets()
