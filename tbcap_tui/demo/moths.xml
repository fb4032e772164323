<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented paper, for the demo. Its numbers are made up. -->
<article xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article" dtd-version="1.3">
<front>
<journal-meta><journal-title-group><journal-title>Notes from the Garden Shed</journal-title></journal-title-group></journal-meta>
<article-meta>
<article-id pub-id-type="doi">10.0000/shed.2021.moths</article-id>
<title-group><article-title>Which porch lamps draw the fewest moths?</article-title></title-group>
<contrib-group><contrib contrib-type="author"><collab>The Porch Lamp Survey Group</collab></contrib></contrib-group>
<pub-date pub-type="epub"><year>2021</year></pub-date>
<permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"><license-p>This article may be used under the licence CC BY 4.0.</license-p></license></permissions>
<abstract><p>We counted moths at four kinds of porch lamp over one summer. Amber lamps drew the fewest.</p></abstract>
</article-meta>
</front>
<body>
<sec><title>Lamps and traps</title>
<p>We hung four kinds of lamp along one garden wall, each over a funnel trap. <xref ref-type="table" rid="t1">Table 1</xref> lists the lamps with their power and their share of ultraviolet light. The lamps changed places every night, so that no lamp kept the best corner. All moths were let go at dawn.</p>
<table-wrap id="t1"><label>Table 1</label>
<caption><title>The four porch lamps.</title><p>The mercury lamp gives by far the most ultraviolet light.</p></caption>
<table>
<thead><tr><th>Lamp</th><th>Power (W)</th><th>Irradiance (W m<sup>−2</sup>)</th><th>UV share<sup>a</sup> (%)</th></tr></thead>
<tbody>
<tr><td>Mercury</td><td>80</td><td>1.9</td><td>14.0</td></tr>
<tr><td>Halogen</td><td>42</td><td>1.7</td><td>1.2</td></tr>
<tr><td>White LED</td><td>9</td><td>1.8</td><td>0.1</td></tr>
<tr><td>Amber LED</td><td>9</td><td>1.6</td><td>0.0</td></tr>
</tbody>
</table>
<table-wrap-foot><fn><label>a</label><p>UV, ultraviolet. It was measured one metre from the lamp.</p></fn></table-wrap-foot>
</table-wrap>
</sec>
<sec><title>Catches</title>
<p>The traps ran for sixty nights between June and August. <xref ref-type="table" rid="t2">Table 2</xref> gives the mean catch of each lamp on dark and on moonlit nights. The amber lamp drew the fewest moths under both skies. Moonlight lowered every catch by about a third.</p>
<table-wrap id="t2"><label>Table 2</label>
<caption><title>Moths caught in a night, by lamp and by sky.</title><p>The amber lamp draws the fewest moths, and its catches are in bold.</p></caption>
<table>
<thead>
<tr><th rowspan="2">Lamp</th><th colspan="2">Moths in a night</th></tr>
<tr><th>Dark</th><th>Moonlit</th></tr>
</thead>
<tbody>
<tr><td>Mercury</td><td>61.2 ± 7.4</td><td>40.5 ± 6.1</td></tr>
<tr><td>Halogen</td><td>23.8 ± 3.9</td><td>16.0 ± 3.2</td></tr>
<tr><td>White LED</td><td>14.1 ± 2.6</td><td>9.3 ± 2.0</td></tr>
<tr><td>Amber LED</td><td><bold>4.2</bold> ± 1.1</td><td><bold>2.9</bold> ± 0.9</td></tr>
</tbody>
</table>
</table-wrap>
</sec>
<sec><title>A model of the catch</title>
<p>We fitted three curves to the catch as a function of the ultraviolet share <italic>u</italic>. <xref ref-type="table" rid="t3">Table 3</xref> compares their errors on nights that were held out. The curve with a threshold has the lowest error. It suggests that a little ultraviolet light does no harm.</p>
<table-wrap id="t3"><label>Table 3</label>
<caption><title>Three curves for the nightly catch.</title><p>The curve with a threshold fits best.</p></caption>
<table>
<thead><tr><th>Curve</th><th>Catch</th><th>Error</th></tr></thead>
<tbody>
<tr><td>Straight</td><td><inline-formula><mml:math><mml:mi>a</mml:mi><mml:mo>+</mml:mo><mml:mi>b</mml:mi><mml:mi>u</mml:mi></mml:math></inline-formula></td><td>6.8</td></tr>
<tr><td>Power</td><td><inline-formula><mml:math><mml:mi>a</mml:mi><mml:msup><mml:mi>u</mml:mi><mml:mi>b</mml:mi></mml:msup></mml:math></inline-formula></td><td>5.1</td></tr>
<tr><td>Threshold</td><td><inline-formula><mml:math><mml:mo>{</mml:mo><mml:mtable>
<mml:mtr><mml:mtd><mml:mi>a</mml:mi></mml:mtd><mml:mtd><mml:mtext>if </mml:mtext><mml:mi>u</mml:mi><mml:mo>≤</mml:mo><mml:mn>1</mml:mn></mml:mtd></mml:mtr>
<mml:mtr><mml:mtd><mml:mi>a</mml:mi><mml:mo>+</mml:mo><mml:mi>b</mml:mi><mml:mi>u</mml:mi></mml:mtd><mml:mtd><mml:mtext>otherwise</mml:mtext></mml:mtd></mml:mtr>
</mml:mtable></mml:math></inline-formula></td><td><bold>3.4</bold></td></tr>
</tbody>
</table>
</table-wrap>
</sec>
</body>
</article>
