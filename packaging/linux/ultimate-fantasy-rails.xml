<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ultimate-fantasy-rails">
    <comment>Ultimate Fantasy Rails game</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="ultimate-fantasy-rails"/>
    <glob pattern="*.ufr"/>
  </mime-type>
</mime-info>
