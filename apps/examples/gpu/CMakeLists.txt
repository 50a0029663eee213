# A folder of its own, because CMake gives a source file one language in each folder.
foreach(name ${on_either_executor})
  set_source_files_properties(../${name}.cpp PROPERTIES LANGUAGE CUDA)
  weft_add_example(${name}_gpu ../${name}.cpp weft::cuda)
endforeach()
