<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>games.tengen.Tengen</id>
  <name>Tengen</name>
  <summary>Play and study Gomoku, Renju and Go</summary>
  <summary xml:lang="ja">五目並べ・連珠・囲碁の対局と検討</summary>
  <summary xml:lang="ko">오목, 렌주, 바둑 대국과 복기</summary>
  <summary xml:lang="zh-CN">五子棋、连珠与围棋的对弈和复盘</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>
      Tengen opens on a game against the computer, needs no set-up, and saves every move as it is made.
      A friend can play at the same screen or over the local network.
    </p>
    <p>A coach gives hints, shows where a game was lost, and brings that moment back as a puzzle.</p>
  </description>
  <launchable type="desktop-id">tengen.desktop</launchable>
  <provides>
    <binary>tengen</binary>
    <mediatype>application/x-go-sgf</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
