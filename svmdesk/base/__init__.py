"""What every layer uses: names for arrays, and work in slices."""
