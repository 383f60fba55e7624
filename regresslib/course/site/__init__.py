"""The static course: reading pages and slides whose sliders need no kernel and no network."""
