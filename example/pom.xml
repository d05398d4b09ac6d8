<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, to copy. Run `mvn install -DskipTests` in Tilefuse's folder, then `mvn -q compile exec:exec` here. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>tilefuse-example</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <tilefuse.version>1.0.0</tilefuse.version>
  </properties>

  <dependencies>
    <!-- The embedded database. -->
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>engine</artifactId>
      <version>${tilefuse.version}</version>
    </dependency>
    <!-- The JDBC driver. -->
    <dependency>
      <groupId>io.tilefuse</groupId>
      <artifactId>client</artifactId>
      <version>${tilefuse.version}</version>
    </dependency>
    <!-- Some libraries log through SLF4J. Put your own logger's provider here. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>--add-exports=java.base/jdk.internal.module=ALL-UNNAMED</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>example.Heights</argument>
            <argument>${project.build.directory}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
