<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilefuse</groupId>
    <artifactId>tilefuse</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>engine</artifactId>
  <description>The embedded database: statements and their execution.</description>

  <properties>
    <test.processes>2</test.processes>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>array-model</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>rasql-grammar</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>tile-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>formats</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>ingest</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>binder</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>jit</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>hot</excludedGroups>
            </configuration>
          </execution>
          <!-- These need the optimising compiler, and so a JVM of their own. -->
          <execution>
            <id>hot-kernels</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>hot</groups>
              <forkCount>1</forkCount>
              <argLine>--add-exports java.base/jdk.internal.module=ALL-UNNAMED -Xmx1g</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
