"""Makes pages whose tables are known. Needs pdflatex, LibreOffice and pdfplumber, which the product does not."""
