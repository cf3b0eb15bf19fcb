"""The reading site: the lessons from their stored outputs, and the look-up pages. No solutions."""

project = html_title = "Pseudo-R² and information gain"
author = "the pseudor2-teach contributors"
copyright = "2027. MIT licence"

extensions = ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]
root_doc = "docs/index"
PAGES = ("index", "indices", "glossary", "reference", "files", "manuscript", "uncertainty", "study")
include_patterns = ["notebooks/*.ipynb", *(f"docs/{page}.md" for page in PAGES)]
exclude_patterns = [".*", "build", "course", "site"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
myst_dmath_double_inline = True
nb_execution_mode = "off"
# There is no kernel here, so an explorer shows its still picture.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]
nb_ipywidgets_js: dict[str, dict[str, str]] = {}

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "home_page_in_toc": True}
html_copy_source = False
html_static_path = ["static"]
html_css_files = ["course.css"]
html_extra_path = ["extra"]
