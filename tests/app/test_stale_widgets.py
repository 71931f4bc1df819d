import gc
import sys

from streamlit.testing.v1 import AppTest


def page():
    import weakref

    import streamlit as st

    from ui.stale_widgets import forget_stale_widgets

    def model():
        pass

    models = st.session_state.setdefault("models", [])
    models.append(weakref.ref(model))
    st.button("Train", key=str(len(models)), on_click=model)
    forget_stale_widgets()


def test_only_the_last_two_pages_are_kept_alive_by_their_widgets(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # Streamlit replaces it
    app = AppTest.from_function(page)
    for _ in range(6):
        app.run()
    gc.collect()
    assert [bool(model()) for model in app.session_state["models"]] == [False] * 4 + [True] * 2
