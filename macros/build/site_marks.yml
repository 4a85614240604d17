macros:
  - name: record_site_marks
    description: >-
      A start hook that stores the `share` marks of a site's own marts in build.site_mark. A copy can be made from a
      folder that does not know the site's project, and a table outlives its model, so the marks must be in the warehouse.
