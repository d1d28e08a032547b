"""Takes the screenshots in docs/images, by playing off screen. Run it as `./dev pictures`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# By name: the level, the lines of an input file, and further options.
PICTURES = {
    "playground": (
        "playground.txt",
        "20; 28 right; 20 right jump; 6 right; 7 right jump",
        "--spawn 57,9 --grant air_jump",
    ),
    "playground3d": (
        "playground3d.obj",
        "30 yaw=-6 pitch=0; 20 move=1,0; 13 move=0.8,-0.6 jump",
        "--spawn -2,0,-9.5",
    ),
    "ghost-trail": (
        "playground.txt",
        "50; 12 right; 50 right jump; 68 right",
        "--spawn 57.4,9 --show tuning,timeline --try jump.height=6.5",
    ),
}


def take(pronk, name, level, keys, options):
    with tempfile.TemporaryDirectory() as scratch:
        inputs, shot = Path(scratch, "input.txt"), Path(scratch, "shot.png")
        inputs.write_text(keys.replace(";", "\n"))
        # The default bindings, and not those of whoever runs this.
        environment = os.environ | {
            "SDL_VIDEODRIVER": "offscreen",
            "SDL_AUDIODRIVER": "dummy",
            "XDG_CONFIG_HOME": scratch,
        }
        play = [pronk, "play", f"levels/{level}", "--input", inputs, "--screenshot", shot, *options.split()]
        subprocess.run(play, cwd=ROOT, env=environment, check=True)
        picture = ROOT / "docs/images" / f"{name}.png"
        picture.parent.mkdir(exist_ok=True)
        subprocess.run(["pngquant", "--force", "--strip", "--speed", "1", "--output", picture, shot], check=True)
        print(f"{picture.relative_to(ROOT)}: {picture.stat().st_size // 1024} KB")


if __name__ == "__main__":
    for name, scene in PICTURES.items():
        take(Path(sys.argv[1]).resolve(), name, *scene)
