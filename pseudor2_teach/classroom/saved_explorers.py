"""A Jupyter server extension that saves each explorer as its picture.

A widget lives in its kernel. Saved as a widget, it would reopen as an error message.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
ASLEEP = "*This is a still picture. To wake it, choose Run → Run All Cells.*"


def save_as_pictures(model: dict[str, Any], **_: object) -> None:
    """Drop the widget from each output that also has a picture, and say how to get it back."""
    is_notebook = model["type"] == "notebook" and model.get("content")
    for cell in model["content"]["cells"] if is_notebook else ():
        outputs = cell.get("outputs", [])
        explorers = [o for o in outputs if {WIDGET, "image/png"} <= o.get("data", {}).keys()]
        for explorer in explorers:
            del explorer["data"][WIDGET]
        if explorers:
            note = {"text/markdown": ASLEEP, "text/plain": ASLEEP.strip("*")}
            outputs.append({"output_type": "display_data", "data": note, "metadata": {}})


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(save_as_pictures)
