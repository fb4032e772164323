"""The bundled pages."""
