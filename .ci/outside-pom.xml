<?xml version="1.0" encoding="UTF-8"?>
<!-- An outside project, for .ci/check-package: one dependency and no JVM flag. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.highwater</groupId>
      <artifactId>highwater-engine</artifactId>
      <version>1.0.0</version>
    </dependency>
  </dependencies>
</project>
