def main() -> int:
    import sys
    import numpy as np
    from svmdesk.document.presets import PRESETS, Points, Scene
    from svmdesk.ui.app import run
    return run([PRESETS["separable"].scene()])
