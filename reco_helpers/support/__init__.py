"""What every part uses: argument checks, tables, progress bars and safe writing."""
