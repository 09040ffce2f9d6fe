"""The metadata is in pyproject.toml, which can't both find packages and name one that lies elsewhere."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["copygec", "copygec.*"]), "copygec.checkpoints"],
    package_dir={"copygec": "copygec", "copygec.checkpoints": "checkpoints"},
)
