"""What a page paints, as PDFium gives it: objects, rules and shading."""
