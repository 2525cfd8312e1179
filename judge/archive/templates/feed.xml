<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ game.name }}: {{ game.title }}</title>
  <updated>{{ updated.isoformat(timespec="seconds") }}</updated>
  <author><name>The judge</name></author>
  <link rel="self" href="{{ url }}feed.xml"/>
  <link rel="alternate" type="text/html" href="{{ url }}index.html"/>
  {% for entry in entries %}
  <entry>
    <id>{{ entry.id }}</id>
    <title>{{ entry.title }}</title>
    <updated>{{ entry.event.time.isoformat(timespec="seconds") }}</updated>
    <link rel="alternate" type="text/html" href="{{ entry.link }}"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><pre>{{ entry.event.text }}</pre></div></content>
  </entry>
  {% endfor %}
</feed>
