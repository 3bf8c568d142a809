"""Problems as yosupo06/library-checker-problems lays them out."""
