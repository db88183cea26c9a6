#!/bin/bash
# Harbor's verifier makes the check that Inspect's scorer makes: the last command ran.
if test -e /tmp/done; then echo 1; else echo 0; fi > /logs/verifier/reward.txt
