#!/bin/sh
# What a SessionStart hook prints becomes context for Claude.
echo "Prices in this shop are whole cents. Run npm test before you finish."
