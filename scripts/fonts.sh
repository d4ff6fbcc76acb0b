# shellcheck shell=bash
# ./dev fonts                    install fonts for many scripts, to try text with
need fonts-dejavu-core fonts-inter fonts-noto-core
