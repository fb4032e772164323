"""From a PDF's characters and strokes to sheets. PDFium runs only in helper processes."""
