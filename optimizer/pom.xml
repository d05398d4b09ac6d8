<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilefuse</groupId>
    <artifactId>tilefuse</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>optimizer</artifactId>
  <description>Binds, types and rewrites a query, and conflates it into fragments.</description>

  <dependencies>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>rasql-grammar</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>array-model</artifactId>
    </dependency>
  </dependencies>
</project>
