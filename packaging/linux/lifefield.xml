<?xml version="1.0" encoding="UTF-8"?>
<!-- The kinds of file that desktops open with Lifefield. lifefield.desktop lists them too. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <comment xml:lang="de">Life-Muster</comment>
    <comment xml:lang="zh_CN">生命游戏图案</comment>
    <!-- Pictures and videos share some of these extensions. Being text lets a pattern be recognised all the same. -->
    <sub-class-of type="text/plain"/>
    <icon name="lifefield"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.mcl"/>
  </mime-type>
  <mime-type type="application/x-compressed-life-pattern">
    <comment>Compressed Life pattern</comment>
    <comment xml:lang="de">Komprimiertes Life-Muster</comment>
    <comment xml:lang="zh_CN">压缩的生命游戏图案</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="lifefield"/>
    <glob pattern="*.rle.gz"/>
    <glob pattern="*.mc.gz"/>
  </mime-type>
  <mime-type type="application/x-lifefield">
    <comment>Lifefield world</comment>
    <comment xml:lang="de">Lifefield-Welt</comment>
    <comment xml:lang="zh_CN">Lifefield 世界</comment>
    <icon name="lifefield"/>
    <glob pattern="*.lifefield"/>
  </mime-type>
</mime-info>
