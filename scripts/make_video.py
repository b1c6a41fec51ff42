"""Make the black, silent video that the page plays to keep a screen on. It needs ffmpeg.

An iPhone stays on only for a video with a sound track. H.264 and AAC play on every device.
"""

import subprocess
from pathlib import Path

from kuhhandel_client import web

FILE = Path(web.__file__).parent / "static" / "awake.mp4"
SOURCES = "-f lavfi -i color=black:size=128x72:rate=1 -f lavfi -i anullsrc=r=22050:cl=mono -t 20"
CODECS = "-c:v libx264 -profile:v baseline -pix_fmt yuv420p -c:a aac -movflags +faststart"
# Without the encoders' names and versions.
PLAIN = "-bitexact -bsf:v filter_units=remove_types=6"

if __name__ == "__main__":
    options = f"-y -loglevel error {SOURCES} {CODECS} {PLAIN}".split()
    subprocess.run(["ffmpeg", *options, FILE], check=True)
