<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilefuse</groupId>
    <artifactId>tilefuse</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>benchmarks</artifactId>
  <description>Measurements of speed and memory.</description>

  <dependencies>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>client</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <!-- benchmarks/run looks for this name. -->
    <finalName>tilefuse-benchmarks</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The lint profile appends its own processors to this one. -->
          <annotationProcessorPaths>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
