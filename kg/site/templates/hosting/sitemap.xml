{% set whole, one = ("sitemapindex", "sitemap") if index else ("urlset", "url") %}
<?xml version="1.0" encoding="UTF-8"?>
<{{ whole }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for address in addresses %}
<{{ one }}><loc>{{ address }}</loc></{{ one }}>
{% endfor %}
</{{ whole }}>
