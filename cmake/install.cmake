# Install rules. The components are `library`, `tools`, and one for each optional library.
if(WEFT_INSTALL) # a parent project keeps its own idea of the folders
  include(CMakePackageConfigHelpers)
  include(GNUInstallDirs)
endif()
set(weft_config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/weft)

# Lets an installed file in `folder` find the shared libraries, wherever the install is moved.
function(weft_set_rpath target folder)
  if(BUILD_SHARED_LIBS)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE libraries)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${libraries}")
  endif()
endfunction()

function(weft_install_tool target)
  if(WEFT_INSTALL)
    weft_set_rpath(${target} "${CMAKE_INSTALL_FULL_BINDIR}")
    install(TARGETS ${target} COMPONENT tools)
  endif()
endfunction()

function(weft_install_targets component)
  install(TARGETS ${ARGN} EXPORT weft-${component}-targets COMPONENT ${component}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT weft-${component}-targets NAMESPACE weft:: DESTINATION ${weft_config_dir} COMPONENT ${component})
endfunction()

# Installs the optional library weft_<component>. The other arguments are those of a find_package that must
# succeed in the user's project before weft::<component> can be linked. A component that needs more than
# that has a loader of its own, cmake/<component>_component.cmake.
function(weft_install_component component)
  if(NOT WEFT_INSTALL)
    return()
  endif()
  weft_set_rpath(weft_${component} "${CMAKE_INSTALL_FULL_LIBDIR}")
  weft_install_targets(${component} weft_${component})
  list(JOIN ARGN " " needs)
  list(POP_FRONT ARGN package)
  set(loader ${PROJECT_BINARY_DIR}/components/${component}.cmake)
  set(template ${PROJECT_SOURCE_DIR}/cmake/${component}_component.cmake)
  if(NOT EXISTS ${template})
    set(template ${PROJECT_SOURCE_DIR}/cmake/component.cmake.in)
  endif()
  configure_file(${template} ${loader} @ONLY)
  install(FILES ${loader} DESTINATION ${weft_config_dir}/components COMPONENT ${component})
endfunction()

function(weft_install_library)
  if(NOT WEFT_INSTALL)
    return()
  endif()
  weft_install_targets(library weft weft_exact)
  get_target_property(library_type weft TYPE)
  set(config ${PROJECT_BINARY_DIR}/package/weft-config)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/weft-config.cmake.in ${config}.cmake @ONLY)
  write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMinorVersion)
  set(helpers dependencies.cmake linked_libraries.cmake)
  list(TRANSFORM helpers PREPEND ${PROJECT_SOURCE_DIR}/cmake/)
  install(FILES ${config}.cmake ${config}-version.cmake ${helpers} DESTINATION ${weft_config_dir} COMPONENT library)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/weft TYPE INCLUDE COMPONENT library)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft COMPONENT library)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft COMPONENT library)
endfunction()
