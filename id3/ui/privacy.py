"""The one way in which Streamlit would reach the internet, and no option stops."""

from streamlit import net_util


def stay_offline() -> None:
    """When another site knocks, Streamlit asks a public service for this computer's address."""
    for name in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, name, lambda: None)
