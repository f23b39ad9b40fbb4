<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of Agrona and JUnit would be forced on whoever imports it. -->
  <groupId>dev.highwater</groupId>
  <artifactId>highwater-bom</artifactId>
  <version>1.1.0</version>
  <packaging>pom</packaging>

  <name>Highwater BOM</name>
  <description>Gives every Highwater library the same version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.highwater</groupId>
        <artifactId>highwater-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.highwater</groupId>
        <artifactId>highwater-codecs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.highwater</groupId>
        <artifactId>highwater-chronicle</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.highwater</groupId>
        <artifactId>highwater-flink</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.highwater</groupId>
        <artifactId>highwater-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.highwater</groupId>
        <artifactId>highwater-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
