<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilefuse</groupId>
    <artifactId>tilefuse</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>array-model</artifactId>
  <description>Domains, cell types, tiles, cell operations, the operator tree and its fragments.</description>

  <dependencies>
    <!-- Only io.tilefuse.model.crs uses these two, and the JDBC driver leaves them out. -->
    <dependency>
      <groupId>org.locationtech.proj4j</groupId>
      <artifactId>proj4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.locationtech.proj4j</groupId>
      <artifactId>proj4j-epsg</artifactId>
    </dependency>
  </dependencies>
</project>
