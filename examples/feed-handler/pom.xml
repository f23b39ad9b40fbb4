<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.highwater</groupId>
    <artifactId>highwater-parent</artifactId>
    <version>1.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>highwater-feed-handler</artifactId>
  <name>Highwater feed handler example</name>
  <description>A feed handler on Aeron. It is apart from the other examples, since they need no JVM flag.</description>

  <properties>
    <module.name>dev.highwater.examples.feed</module.name>
    <not.a.library>true</not.a.library>
    <maven.install.skip>true</maven.install.skip>
    <test.jvm.flags>--add-exports java.base/jdk.internal.misc=ALL-UNNAMED</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.highwater</groupId>
      <artifactId>highwater-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.aeron</groupId>
      <artifactId>aeron-driver</artifactId>
      <version>1.49.3</version>
    </dependency>
    <dependency>
      <!-- Aeron's own version. Left undeclared, it loses to the engine's older one, and Aeron cannot start. -->
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
      <version>2.3.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
